"""Assignments, archiving and deleting."""

from datetime import date

import pytest
from django.core.files.storage import default_storage

from editor import permissions
from editor.errors import RefusedError
from editor.languages import Pair
from editor.models import Label, MemoryEntry, Project, Segment
from editor.services import (
    assignments,
    deletion,
    exporting,
    people,
    projects,
    thresholds,
)
from tests.editor.conftest import column


@pytest.fixture
def assign(cast, project, document):
    def give(person, task, *more):
        member = project.memberships.get(user=person)
        return assignments.assign(cast.manager, document, member, task, *more)

    return give


def test_each_person_sees_their_own_work_and_how_far_it_is(cast, document, assign, save):
    assign(cast.translator, "translate", 1, 2, date(2020, 1, 1))
    assign(cast.reviewer, "review")
    save(document, 0, "Done.", "confirm")
    words, (own,), (review,) = (
        column(document, "words"),
        *map(assignments.of, (cast.translator, cast.reviewer)),
    )
    assert (own.words, own.left, own.overdue) == (words[0] + words[1], words[1], True)
    assert (review.left, review.overdue) == (sum(words), False)
    people.remove_member(cast.manager, own.assignment.member)
    assert assignments.of(cast.translator) == []


@pytest.mark.parametrize(
    ("task", "first", "last", "why"),
    [
        ("translate", 5, 6, "manager already has segments 1 to 5"),
        ("translate", 8, 7, "lower number first"),
        ("translate", 6, 11, "1 to 10"),
        ("review", 1, 2, "is a translator"),
    ],
)
def test_a_wrong_assignment_is_refused(cast, assign, task, first, last, why):
    assign(cast.manager, "translate", 1, 5)
    with pytest.raises(RefusedError, match=why):
        assign(cast.translator, task, first, last)


def test_an_archived_project_exports_but_changes_only_once_it_is_back(cast, project, table, save):
    document = table(("Da.", "Yes."))
    projects.archive(cast.manager, project)
    for change in (
        lambda: save(document, 0, "No."),
        lambda: table(("Nu.", "No.")),
        lambda: thresholds.set_directly(cast.manager, project, 0, 0),
    ):
        with pytest.raises(RefusedError, match="archived"):
            change()
    assert b"Yes." in exporting.export(document).data
    projects.bring_back(cast.manager, project)
    document.refresh_from_db()
    assert save(document, 0, "No.").revision == 1


@pytest.mark.parametrize("forget", [False, True])
def test_deleting_removes_rows_and_files_and_leaves_what_was_learnt_unless_told(
    cast, project, table, save, work, forget
):
    document = table(("Da.", "Yes."))
    save(document, 0, "Aye.", "confirm", estimate=column(document, "estimate")[0])
    with pytest.raises(RefusedError, match="type its name"):
        deletion.delete(cast.manager, project, "Hand", forget)
    deletion.delete(cast.manager, project, "handbook ", forget)
    assert not permissions.projects_of(cast.admin).exists()
    work()
    assert (Project.objects.count(), Segment.objects.count()) == (0, 0)
    assert not default_storage.exists(document.file.name)
    assert Label.objects.count() == MemoryEntry.objects.count() == (0 if forget else 1)
    later = table(
        ("Da.", "Yes."), to=projects.create(cast.admin, "B", "Client A", Pair("ro", "en"))
    )
    assert column(later, "target") == ["Yes." if forget else "Aye."]


def test_reopening_a_document_of_an_archived_project_is_refused_in_words(
    cast, project, table, client
):
    exporting.export(document := table(("Da.", "Yes.")))
    projects.archive(cast.manager, project)
    client.force_login(cast.manager)
    assert "can bring it back" in client.post(f"/documents/{document.pk}/reopen/", follow=True).text
    assert project.exported_documents == 1
