"""What a running Tact does between turns."""

import asyncio
import logging

from tact.assistant import clock
from tact.assistant.logs import describe_fault
from tact.assistant.privacy.expiry import expire_logs
from tact.assistant.privacy.scrubbing import scrub
from tact.assistant.shop import Shop

logger = logging.getLogger(__name__)

HOUR_S = 3600


async def expire_logs_hourly(shop: Shop) -> None:
    while True:
        try:
            await asyncio.to_thread(expire_logs, shop, clock.now())
            await asyncio.to_thread(scrub, shop)  # an erasure's last step, if a restart cut it short
        except Exception as error:
            logger.error("Old logs were not removed this hour: %s", describe_fault(error))
        await asyncio.sleep(HOUR_S)
