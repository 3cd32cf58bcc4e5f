from django.contrib.auth import views as auth
from django.urls import path

from editor.views import batches, documents, editing, glossary, panel, people, projects, training

_DOCUMENT = "documents/<int:pk>/"
_SEGMENT = _DOCUMENT + "segments/<int:position>/"
_SCOPE = "training/<int:client>/<slug:source>/<slug:target>/"

urlpatterns = [
    path("", projects.home, name="home"),
    path("login/", auth.LoginView.as_view(template_name="people/login.html"), name="login"),
    path("logout/", auth.LogoutView.as_view(), name="logout"),
    path("password/", people.ChangePassword.as_view(), name="password"),
    path("join/<slug:token>/", people.join, name="join"),
    path("people/", people.everyone, name="people"),
    path("people/invite/", people.invite, name="invite_admin"),
    path("invitations/<int:pk>/withdraw/", people.withdraw, name="withdraw"),
    path("projects/new/", projects.new, name="new_project"),
    path("projects/sample/", projects.create_sample, name="sample"),
    path("projects/<int:pk>/", projects.detail, name="project"),
    path("projects/<int:pk>/thresholds/", projects.set_thresholds, name="thresholds"),
    path("projects/<int:pk>/upload/", documents.upload, name="upload"),
    path("projects/<int:pk>/invite/", people.invite, name="invite"),
    path("projects/<int:pk>/members/<int:member>/", people.remove_member, name="remove_member"),
    path("projects/<int:pk>/settings/", projects.configure, name="project_settings"),
    path("projects/<int:pk>/glossary/", glossary.page, name="glossary"),
    path("projects/<int:pk>/glossary/<int:term>/remove/", glossary.remove, name="remove_term"),
    path(_DOCUMENT, editing.page, name="editor"),
    path(_DOCUMENT + "outline/", editing.outline, name="outline"),
    path(_DOCUMENT + "segments/", editing.rows, name="rows"),
    path(_DOCUMENT + "marks/", editing.set_marks, name="marks"),
    path(_DOCUMENT + "concordance/", panel.concordance, name="concordance"),
    path(_DOCUMENT + "find/", batches.find, name="find"),
    path(_DOCUMENT + "replace/preview/", batches.preview, name="preview"),
    path(_DOCUMENT + "replace/", batches.replace, name="replace"),
    path(_DOCUMENT + "confirm/", batches.confirm, name="confirm"),
    path(_DOCUMENT + "lock/", batches.lock, name="lock"),
    path(_DOCUMENT + "undo/", batches.undo, name="undo"),
    path(_DOCUMENT + "export/", documents.export, name="export"),
    path(_DOCUMENT + "export/warning/", documents.export_warning, name="export_warning"),
    path(_DOCUMENT + "reopen/", documents.reopen, name="reopen"),
    path(_DOCUMENT + "remove/", documents.remove, name="remove_document"),
    path(_SEGMENT, editing.save, name="save"),
    path(_SEGMENT + "dismiss/", editing.dismiss, name="dismiss"),
    path(_SEGMENT + "comment/", editing.comment, name="comment"),
    path(_SEGMENT + "serious/", editing.serious_error, name="serious_error"),
    path(_SEGMENT + "matches/", panel.matches, name="matches"),
    path(_SEGMENT + "details/", panel.details, name="details"),
    path("training/", training.overview, name="training"),
    path("training/uploads/<int:pk>/remove/", training.remove_upload, name="remove_labels"),
    path("training/versions/<int:pk>/", training.version, name="version"),
    path(_SCOPE, training.learning, name="learning"),
    path(_SCOPE + "upload/", training.upload, name="upload_labels"),
    path(_SCOPE + "retrain/", training.retrain, name="retrain"),
    path(_SCOPE + "promote/base/", training.promote, name="promote_base"),
    path(_SCOPE + "promote/<int:number>/", training.promote, name="promote"),
]
