from django.urls import include, path

urlpatterns = [path("api/v1/", include("editor.api.urls", "api")), path("", include("editor.urls"))]
