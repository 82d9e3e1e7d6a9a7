import subprocess
import sys
from pathlib import Path

from tact.assistant.predictions import Wanted, predict
from tact.assistant.runtime.listening import free_port
from tact.assistant.settings import Settings
from tact.assistant.shop import Shop
from tests.support.planted import END, customer
from tests.support.server import environment
from tests.support.worker import running_worker


def local_only(folder):
    """Keeps Ray on loopback. Unless a cluster file names its provider, it asks the cloud's metadata service."""
    (folder / "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
    return {"HOME": str(folder), "RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}


def test_ray_serve_gives_the_scores_that_mosec_does(trained_home, tmp_path):
    def scores(url):
        shop = Shop(Settings(home=trained_home, worker_url=url, worker_deadline=30))
        return [
            predict(shop, Wanted(customer(n), END, question=("milk", "is it fresh", None))).question for n in range(6)
        ]

    with running_worker(trained_home) as url:
        expected = scores(url)
    port = free_port()
    command = [sys.executable, Path(__file__).with_name("ray_cluster.py"), str(port)]
    variables = environment(trained_home) | local_only(tmp_path)
    with subprocess.Popen(command, env=variables, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as cluster:
        assert "serving\n" in cluster.stdout
        found = scores(f"http://127.0.0.1:{port}")
        cluster.communicate()

    assert {score.source for score in found} == {"spqi-1"}
    assert [round(score.probability, 5) for score in found] == [round(score.probability, 5) for score in expected]
