"""Signing in, and who has an account."""

from django.contrib.auth import views as auth
from django.urls import path

from editor.views import people, signing_in, tokens

urlpatterns = [
    path("login/", signing_in.SignIn.as_view(), name="login"),
    path("login/oidc/", signing_in.start, name="oidc_start"),
    path("login/oidc/done/", signing_in.finish, name="oidc_finish"),
    path("logout/", auth.LogoutView.as_view(), name="logout"),
    path("password/", signing_in.ChangePassword.as_view(), name="password"),
    path("password/oidc/", signing_in.connect, name="oidc_connect"),
    path(
        "reset/<int:admin>/<slug:uidb64>/<slug:token>/",
        signing_in.ResetPassword.as_view(),
        name="reset_password",
    ),
    path("tokens/", tokens.page, name="tokens"),
    path("tokens/<int:pk>/revoke/", tokens.revoke, name="revoke_token"),
    path("join/<slug:token>/", people.join, name="join"),
    path("join/<slug:token>/oidc/", signing_in.join, name="oidc_join"),
    path("people/", people.everyone, name="people"),
    path("people/invite/", people.invite, name="invite_admin"),
    path("people/<int:pk>/reset/", people.make_reset_link, name="make_reset_link"),
    path("people/<int:pk>/deactivate/", people.deactivate, name="deactivate"),
    path("people/<int:pk>/reactivate/", people.reactivate, name="reactivate"),
    path("invitations/<int:pk>/withdraw/", people.withdraw, name="withdraw"),
]
