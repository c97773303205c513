"""Runs a Ray cluster of two nodes on loopback, until stdin is closed."""

import sys

from ray._private.node import Node
from ray.cluster_utils import Cluster

# Even with usage statistics and the dashboard off, Ray's API server asks the clouds' metadata
# addresses where it is, and reports that it is off. Nothing else needs that server.
assert callable(Node.start_api_server)
Node.start_api_server = lambda *_, **__: None

cluster = Cluster()
try:
    for _ in range(2):
        cluster.add_node(
            node_ip_address="127.0.0.1",
            num_cpus=1,
            include_dashboard=False,
            no_monitor=True,
        )
    raylets = [node.all_processes["raylet"][0].process.pid for node in cluster.list_all_nodes()]
    head = cluster.head_node.all_processes["gcs_server"][0].process.pid
    print(cluster.address, head, *raylets, flush=True)  # noqa: T201
    sys.stdin.read()
finally:
    cluster.shutdown()
