# The worker on Ray Serve: `serve run deploy/ray.yaml`, then TACT_WORKER_URL=http://127.0.0.1:8000 for `tact serve`.
# The worker takes no key. Open `host` only to a network that is yours alone.
http_options:
  host: 127.0.0.1
  port: 8000

applications:
  - name: tact-worker
    import_path: tact.assistant.worker.ray_serve:app
    route_prefix: /
    deployments:
      - name: Worker
        num_replicas: 2
        ray_actor_options:
          num_cpus: 0.5
          num_gpus: 0  # 0.5 puts two replicas on one GPU
