"""Sharding across two processes, joined on the loopback interface."""

import socket
import subprocess
import sys

WORKER = """
import sys, jax, numpy as np
from jax.sharding import AxisType, NamedSharding, PartitionSpec as P
import jaxspecial as js

jax.config.update("jax_platforms", "cpu")
address, rank = sys.argv[1], int(sys.argv[2])
jax.distributed.initialize(
    address, 2, rank, cluster_detection_method="deactivate", coordinator_bind_address=address
)

def work(x):
    slope = jax.grad(lambda x: js.gammaln(x).sum())(x)
    return js.gammaln(x - 2), slope, js.multinomial(jax.random.key(0), x, 4, True)

x = np.random.default_rng(0).uniform(0.5, 9, (4, 6)).astype(np.float32)
sharding = NamedSharding(jax.make_mesh((2,), ("rows",), (AxisType.Auto,)), P("rows"))
sharded = jax.make_array_from_callback(x.shape, sharding, lambda index: x[index])
compiled = jax.jit(work).lower(sharded).compile()
assert "all-gather" not in compiled.as_text()
for got, alone in zip(compiled(sharded), jax.jit(work)(x)):
    (shard,) = got.addressable_shards
    assert len(shard.data) == 2
    np.testing.assert_allclose(shard.data, np.asarray(alone)[shard.index], rtol=1e-6)
"""


def test_two_processes_give_the_single_device_result():
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"127.0.0.1:{server.getsockname()[1]}"
    workers = [subprocess.Popen([sys.executable, "-c", WORKER, address, rank]) for rank in "01"]
    try:
        assert [worker.wait(timeout=300) for worker in workers] == [0, 0]
    finally:
        for worker in workers:
            worker.kill()
