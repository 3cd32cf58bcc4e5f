"""Real processes that share only PostgreSQL, Redis and a bucket, killed in the middle of work."""

import signal
import sys
import threading
from contextlib import ExitStack, contextmanager
from subprocess import DEVNULL
from types import SimpleNamespace

import boto3
import psycopg
import pytest

from benchmarks import servers
from benchmarks.team import Team

TRAINING = "/training/1/ro/en/"
LONG, SHORT = 1200, 12  # an import commits every 1,000 segments
# Where each kind of work waits, in mid-transaction, for as long as the test holds its lock.
PAUSES = {
    "importing": "AFTER INSERT ON editor_segment FOR EACH ROW WHEN (NEW.position = 1100)",
    "scoring": "AFTER INSERT ON editor_estimate",
    "training": "AFTER UPDATE OF findings ON editor_modelversion",
    "saving": "AFTER INSERT ON editor_revision FOR EACH ROW WHEN (NEW.save_id <> '')",
}
PAUSE = """CREATE FUNCTION pause() RETURNS trigger LANGUAGE plpgsql AS
    'BEGIN PERFORM pg_advisory_xact_lock_shared(TG_ARGV[0]::bigint); RETURN NULL; END'"""
LONG_AGO = "now() - interval '1 hour'"


def table(name, count, draft="The sentence."):
    rows = (f"Fraza {name} {at}.\t{draft}\n" for at in range(count))
    return ("source\tmt\n" + "".join(rows)).encode()


@contextmanager
def bucket():
    port = servers.free_port()
    command = f"-m moto.server -H 127.0.0.1 -p {port}"
    server = servers.Server(
        command, f"http://127.0.0.1:{port}", lambda: servers.listens(port), stderr=DEVNULL
    )
    server.command.insert(0, sys.executable)
    keys = {"aws_access_key_id": "test", "aws_secret_access_key": "test"}
    with server:
        client = boto3.client("s3", "us-east-1", endpoint_url=server.url, **keys)
        client.create_bucket(Bucket="emendo")
        yield {name.upper(): value for name, value in keys.items()} | {
            "EMENDO_S3_BUCKET": "emendo",
            "AWS_ENDPOINT_URL": server.url,
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_EC2_METADATA_DISABLED": "true",
        }


@pytest.fixture(scope="module")
def site(tmp_path_factory, base_folder, past_work):
    homes = tmp_path_factory.mktemp("homes")
    with ExitStack() as running:
        postgres, redis = map(running.enter_context, (servers.postgres(), servers.redis()))
        shared = running.enter_context(bucket()) | {
            "DATABASE_URL": postgres.url,
            "REDIS_URL": redis.url,
            "EMENDO_SECRET_KEY": "the same on every machine",
        }
        web, workers = (
            servers.emendo(f"--only {parts}", shared | {"EMENDO_HOME": str(homes / name)}, serves)
            for name, parts, serves in [
                ("web", "web --processes 1", True),
                ("workers", "imports scoring training", False),
            ]
        )
        running.enter_context(workers)  # both migrate at once
        team = Team(running.enter_context(web), translators=2)
        team.post(TRAINING + "plan/", recipes="default")
        labels = b"".join(past_work.read_bytes().splitlines(keepends=True)[:71])
        team.post(TRAINING + "data/labels/", labels)
        document = team.upload(table("edited", SHORT))
        team.wait_for_import(document)
        team.wait_for_scores()
        team.wait_for("status = 'done' FROM editor_labelupload")
        for at, translator in enumerate(team.translators):
            translator.document, translator.positions = document, range(at, SHORT, 2)
        team.sql(PAUSE)
        for lock, (name, event) in enumerate(PAUSES.items()):
            team.sql(f"CREATE TRIGGER {name} {event} EXECUTE FUNCTION pause({lock})")
        yield SimpleNamespace(
            team=team, homes=homes, postgres=postgres, redis=redis, web=web, workers=workers
        )


@contextmanager
def translating(team):
    stop = threading.Event()
    threads = [threading.Thread(target=each.work, args=(0.5, stop)) for each in team.translators]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join()


def wait_for_saves(team, more=4):
    saves = "FROM editor_revision WHERE save_id <> ''"
    team.wait_for(f"count(*) >= {team.value(f'count(*) {saves}') + more} {saves}")


@pytest.mark.parametrize("victim", ["web", "workers", "postgres", "redis"])
def test_nothing_is_lost_or_doubled_and_all_work_finishes(site, victim):
    team, server = site.team, getattr(site, victim)
    paused = "FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
    holder = psycopg.connect(site.postgres.url, autocommit=True)
    with translating(team):
        wait_for_saves(team)
        try:
            holder.execute("SELECT pg_advisory_lock(n) FROM generate_series(0, 2) n")
            team.post(TRAINING + "plan/", recipes="default", start="yes")
            scored = team.upload(table(victim, SHORT))
            imported = team.upload(table(victim, LONG, draft=""))
            team.wait_for(f"count(DISTINCT objid) = 3 {paused}")
            holder.execute("SELECT pg_advisory_lock(3)")
            team.wait_for(f"count(DISTINCT objid) = 4 {paused}")
            server.kill()
        finally:
            holder.close()
        if victim == "redis":  # editing and uploading go on without it
            wait_for_saves(team)
            team.upload(table("unannounced", 1))
        server.start()
        if victim in ("workers", "postgres"):  # instead of waiting for their leases to end
            for job in ("document", "modelversion"):
                team.sql(f"UPDATE editor_{job} SET heartbeat = {LONG_AGO} WHERE attempts = 1")
            team.sql(
                f"UPDATE editor_segment SET claimed_until = {LONG_AGO} WHERE claimed_until > now()"
            )
        wait_for_saves(team)
    for job in ("document", "modelversion"):
        team.wait_for(f"count(*) = 0 FROM editor_{job} WHERE status IN ('queued', 'running')")
        assert team.sql(f"SELECT DISTINCT status, error FROM editor_{job}") == [("done", "")]
    team.wait_for_scores()
    team.wait_for("count(*) = 0 FROM editor_label WHERE hter IS NULL")

    assert all(each.send(each.acknowledged[-1]) for each in team.translators)
    assert team.lost_and_doubled() == (0, 0)
    assert team.value(f"count(*) FROM editor_segment WHERE document_id = {imported}") == LONG
    assert team.sql(
        "SELECT count(*), count(DISTINCT s.estimate_id) FROM editor_segment s "
        "JOIN editor_draft d ON d.segment_id = s.id JOIN editor_estimate e ON e.draft_id = d.id "
        f"WHERE document_id = {scored}"
    ) == [(SHORT, SHORT)]
    version = team.value("max(id) FROM editor_modelversion")
    assert team.admin.get(f"/training/versions/{version}/download/").content.startswith(b"PK")
    assert not [path for path in site.homes.glob("*/*/**/*") if path.is_file()]


def test_a_save_does_not_wait_for_a_redis_that_never_answers(site):
    translator = site.team.translators[0]
    site.redis.signal(signal.SIGSTOP)
    try:
        assert translator.send(translator.next_save())
    finally:
        site.redis.signal(signal.SIGCONT)
