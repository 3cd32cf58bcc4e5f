from django.core.files.base import ContentFile

from editor.models import Status
from editor.services import candidates


def test_an_upload_that_is_no_model_says_so_and_is_not_kept(cast, project, work):
    version = candidates.upload(cast.admin, project.scope, ContentFile(b"no zip", "model.zip"))
    storage, name = version.folder.storage, version.folder.name
    work()
    version.refresh_from_db()
    assert (version.status, version.error) == (
        Status.FAILED,
        "This is no zip file that can be opened.",
    )
    assert not storage.exists(name)
