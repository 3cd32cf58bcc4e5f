from django.contrib.auth import views as auth
from django.urls import path

from editor.views import documents, editing, people, projects, training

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
    path("documents/<int:pk>/", editing.page, name="editor"),
    path("documents/<int:pk>/outline/", editing.outline, name="outline"),
    path("documents/<int:pk>/segments/", editing.rows, name="rows"),
    path("documents/<int:pk>/segments/<int:position>/", editing.save, name="save"),
    path("documents/<int:pk>/export/", documents.export, name="export"),
    path("documents/<int:pk>/remove/", documents.remove, name="remove_document"),
    path("training/", training.overview, name="training"),
    path("training/uploads/<int:pk>/remove/", training.remove_upload, name="remove_labels"),
    path("training/versions/<int:pk>/", training.version, name="version"),
    path(_SCOPE, training.learning, name="learning"),
    path(_SCOPE + "upload/", training.upload, name="upload_labels"),
    path(_SCOPE + "retrain/", training.retrain, name="retrain"),
    path(_SCOPE + "promote/base/", training.promote, name="promote_base"),
    path(_SCOPE + "promote/<int:number>/", training.promote, name="promote"),
]
