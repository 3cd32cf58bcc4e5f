"""Uploading a document, following its progress, and exporting it."""

from dataclasses import asdict

from django.http import FileResponse
from ninja import Field, File, Query, Router, Schema, UploadedFile

from editor import downloads, models, permissions
from editor.api.calls import Call, Job, Options, Page, Paging, imported, replies
from editor.errors import RefusedError
from editor.services import documents, exporting, progress

router = Router(tags=["Documents"])
_A_FILE = {"description": "The file", "content": {"application/octet-stream": {}}}


class Document(Job):
    id: int
    project_id: int
    name: str
    notice: str


class Uploaded(Schema):
    documents: list[Document]
    skipped: list[str] = Field(description="What a zip held that is no document")


class Counts(Schema):
    """Locked segments are left out."""

    segments: int
    done_segments: int
    all_words: int
    done_words: int
    approved: int = Field(description="Automatically")
    empty: int
    failing: int = Field(description="A hard check")
    waiting: int = Field(description="For an estimate")


class DocumentStatus(Document):
    counts: Counts
    translating: Job | None = Field(description="By the project's engines, if they were asked")
    recoded: bool = Field(description="The export is in UTF-8, as its own encoding falls short")


class Export(Options):
    scores: bool = Field(False, description="Add the confidence of each unchanged draft")


@router.get("/projects/{int:project}/documents", response=replies(Page[Document]))
def list_documents(request: Call, project: int, paging: Query[Paging]) -> object:
    return paging.of(permissions.get_project(request.auth, project).documents.all())


@router.post("/projects/{int:project}/documents", response=replies(Uploaded))
def upload_documents(
    request: Call,
    project: int,
    file: File[list[UploadedFile]],
    mt: File[list[UploadedFile]] = (),  # type: ignore[assignment]
) -> object:
    """`file` is a document or a zip. `mt` holds the MT of a text or subtitle file."""
    found = permissions.get_project(request.auth, project)
    if request.POST or not request.FILES.keys() <= {"file", "mt"}:
        raise RefusedError("Send only the fields file and mt, each as a file (in curl, with @).")
    made, skipped = documents.upload_many(request.auth, found, file, mt)
    return {"documents": made, "skipped": skipped}


@router.get("/documents/{int:document}", response=replies(DocumentStatus))
def read_document(request: Call, document: int) -> object:
    """It can be edited once `status` is `done`, and is scored once nothing is `waiting`."""
    found = permissions.get_document(request.auth, document, imported=False)
    return vars(found) | {
        "counts": asdict(progress.of(found)),
        "translating": models.Translation.objects.filter(document=found).first(),
        "recoded": exporting.outgrows_its_encoding(found),
    }


@router.post(
    "/documents/{int:document}/export",
    response=replies(None),
    openapi_extra={"responses": {200: _A_FILE}},
)
def export_document(request: Call, document: int, options: Query[Export]) -> FileResponse:
    """From now on its estimates and lanes stay as they are."""
    return downloads.export(exporting.export(imported(request, document), options.scores))
