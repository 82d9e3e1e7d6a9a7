"""Runs deploy/ray.yaml's application on a local Ray until standard input closes. Usage: ray_cluster.py PORT"""

import pkgutil
import sys
from pathlib import Path

import ray
import yaml
from ray import serve
from ray.serve.schema import ServeDeploySchema

config = ServeDeploySchema(**yaml.safe_load((Path(__file__).parents[2] / "deploy/ray.yaml").read_text()))
(application,) = config.applications
(deployment,) = application.deployments
module = pkgutil.resolve_name(application.import_path.partition(":")[0])
worker = getattr(module, deployment.name).options(
    num_replicas=deployment.num_replicas, ray_actor_options=deployment.ray_actor_options.model_dump(exclude_unset=True)
)

ray.init("local", num_cpus=2, include_dashboard=False, object_store_memory=100_000_000)
serve.start(http_options={"host": config.http_options.host, "port": int(sys.argv[1])})
serve.run(worker.bind())
print("serving", flush=True)
sys.stdin.read()
ray.shutdown()
