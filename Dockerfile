FROM python:3.11-slim

RUN useradd --create-home tact && install -d -o tact -m 700 /shop
WORKDIR /opt/tact

COPY requirements/app.txt requirements/
RUN pip install --no-cache-dir torch==2.13.0 && pip install --no-cache-dir --no-deps -r requirements/app.txt
COPY . .
RUN pip install --no-cache-dir --no-deps .

# Rasa, the text encoder and Rasa's trained model go into the image, so a container needs no network.
USER tact
ENV TACT_HOME=/shop
RUN UV_NO_CACHE=1 tact setup

VOLUME /shop
EXPOSE 5005
# Docker gives containers the client's proxy settings, and the check must not follow them.
HEALTHCHECK --start-period=60s \
    CMD ["env", "no_proxy=*", "python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:5005/health/ready')"]
ENTRYPOINT ["tact"]
CMD ["serve", "--host", "0.0.0.0"]
