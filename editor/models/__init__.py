from editor.models.base_model import BaseSetup, StoredReading
from editor.models.document import Document
from editor.models.estimate import Estimate
from editor.models.invitation import Invitation
from editor.models.job import Job, Status
from editor.models.label import Label, LabelUpload
from editor.models.model_version import ModelVersion
from editor.models.project import Client, Membership, Project, Role
from editor.models.revision import Origin, Revision
from editor.models.segment import Draft, Lane, Segment
from editor.models.user import User

__all__ = [
    "BaseSetup",
    "Client",
    "Document",
    "Draft",
    "Estimate",
    "Invitation",
    "Job",
    "Label",
    "LabelUpload",
    "Lane",
    "Membership",
    "ModelVersion",
    "Origin",
    "Project",
    "Revision",
    "Role",
    "Segment",
    "Status",
    "StoredReading",
    "User",
]
