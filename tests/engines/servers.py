"""A throw-away PostgreSQL server and a Spark cluster of two executor processes, both on loopback."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path


def postgres_program(name):
    """Debian keeps the server's programs off the path."""
    installed = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    found = installed[-1] if installed else shutil.which(name)
    assert found, f"{name} is missing. On Debian: apt-get install postgresql"
    return found


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def postgres_server(password="secret-word"):
    """Yields its URL. The locale is ICU's, since a C locale would hide faults of ordering."""
    user, port = "nobody" if os.geteuid() == 0 else None, free_port()
    with tempfile.TemporaryDirectory() as folder:

        def run(program, *arguments):
            command = [postgres_program(program), "-D", "data", *arguments]
            subprocess.run(command, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)

        Path(folder, "password").write_text(password)
        if user:
            shutil.chown(folder, user)
        locale = ["-E", "UTF8", "--locale=C", "--locale-provider=icu", "--icu-locale=en-US"]
        run("initdb", "-U", "postgres", "-A", "scram-sha-256", "--pwfile=password", "--no-sync", *locale)
        settings = f"-p {port} -k {folder} -h 127.0.0.1 -F -c timezone=Asia/Kolkata"
        run("pg_ctl", "-l", "log", "-o", settings, "start")
        try:
            yield f"postgresql://postgres:{password}@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "-m", "immediate", "stop")


@contextmanager
def spark_cluster(megabytes=1024, settings=None):
    import pyspark
    from pyspark.sql import SparkSession

    os.environ.update(
        SPARK_LOCAL_IP="127.0.0.1",
        SPARK_HOME=str(Path(pyspark.__file__).parent),
        SPARK_SCALA_VERSION="2.13",
        PYSPARK_PYTHON=sys.executable,
    )
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        base = {
            "spark.master": f"local-cluster[2,1,{megabytes}]",
            "spark.executor.memory": f"{megabytes}m",
            "spark.driver.host": "127.0.0.1",
            "spark.ui.enabled": "false",
            "spark.ui.showConsoleProgress": "false",
            "spark.log.level": "ERROR",
            "spark.sql.warehouse.dir": folder,
        }
        session = SparkSession.builder.config(map=base | (settings or {})).getOrCreate()
        try:
            yield session
        finally:
            session.stop()
