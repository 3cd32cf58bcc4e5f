from editor.models.api import EstimateRequest, Token
from editor.models.assignment import Assignment, Task
from editor.models.base_model import BaseSetup, StoredReading
from editor.models.comment import Comment
from editor.models.corpus import Corpus, Sides
from editor.models.document import Document, MtFile, Translation
from editor.models.engine import Engine
from editor.models.estimate import Estimate
from editor.models.hint import StoredHint
from editor.models.invitation import Invitation
from editor.models.job import Job, Status
from editor.models.label import Label, LabelUpload
from editor.models.log import Deed, LogEntry
from editor.models.memory import MemoryEntry, MemoryUpload
from editor.models.model_version import Adaptation, ModelVersion
from editor.models.project import Client, Membership, Project, Role, Standing
from editor.models.promise import Promise
from editor.models.quote import Quote
from editor.models.revision import Origin, Revision, Teaches
from editor.models.segment import Basis, Draft, Lane, Segment
from editor.models.term import Term
from editor.models.training_plan import TrainingPlan
from editor.models.user import FailedSignIn, Marks, User
from editor.models.worker import Worker

__all__ = [
    "Adaptation",
    "Assignment",
    "BaseSetup",
    "Basis",
    "Client",
    "Comment",
    "Corpus",
    "Deed",
    "Document",
    "Draft",
    "Engine",
    "Estimate",
    "EstimateRequest",
    "FailedSignIn",
    "Invitation",
    "Job",
    "Label",
    "LabelUpload",
    "Lane",
    "LogEntry",
    "Marks",
    "Membership",
    "MemoryEntry",
    "MemoryUpload",
    "ModelVersion",
    "MtFile",
    "Origin",
    "Project",
    "Promise",
    "Quote",
    "Revision",
    "Role",
    "Segment",
    "Sides",
    "Standing",
    "Status",
    "StoredHint",
    "StoredReading",
    "Task",
    "Teaches",
    "Term",
    "Token",
    "TrainingPlan",
    "Translation",
    "User",
    "Worker",
]
