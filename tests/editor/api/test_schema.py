"""Generated calls, valid and not, get no server error and no reply that breaks the schema."""

import schemathesis
from django.core.wsgi import get_wsgi_application
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode, checks

from editor.models import ModelVersion
from editor.services import tokens


def test_replies_keep_to_the_schema(cast, project, document, answered_here, monkeypatch):
    monkeypatch.setattr(tokens, "CALLS_A_MINUTE", 10**6)
    headers = {"Authorization": f"Bearer {tokens.create(cast.admin, 'fuzzing')}"}
    version = ModelVersion.objects.create(**project.scope.fields, number=1, status="done")
    real = {"project": project.pk, "document": document.pk, "version": version.pk, "position": 0}
    schema = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", get_wsgi_application())
    checks.load_all_checks()
    wanted = checks.CHECKS.get_by_names(
        [
            "not_a_server_error",
            "status_code_conformance",
            "content_type_conformance",
            "response_schema_conformance",
        ]
    )
    statuses = set()

    for found in schema.get_all_operations():
        modes = [found.ok().as_strategy(generation_mode=mode) for mode in GenerationMode]

        @settings(max_examples=15, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
        @given(st.one_of(modes), st.integers(0, 3))
        def exercise(case, made_up):
            if made_up != 3 and case.path_parameters:
                case.path_parameters = {name: real[name] for name in case.path_parameters}
            statuses.add(case.call_and_validate(headers=headers, checks=wanted).status_code)

        exercise()
    assert {200, 404, 422} <= statuses
