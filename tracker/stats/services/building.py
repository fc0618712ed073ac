"""The job: digest the nights that have changed, and then bring the reports up to date."""

from collections.abc import Iterator
from datetime import date
from itertools import groupby

from django.db import transaction
from django.db.models import Q, QuerySet

from tracker.clubs.models import Club
from tracker.clubs.roster import Roster
from tracker.clubs.writes import digest_of
from tracker.jobs.services import renew_lease_and_run_waiting
from tracker.ledger.models import Table
from tracker.nights.models import Night
from tracker.stats.digests import build_digest, digest_at_last_closing
from tracker.stats.models import Digest, PlayerReport, Progress, Report, Result
from tracker.stats.scope import ALL_TIME, Scope
from tracker.stats.totals import Json, NightSummary, Played, Totals, empty_player_report, empty_report

JOB = "reports"
MAX_SHARED_SEASONS = 5
FIGURES_VERSION = 2  # raise it when a calculation changes, to rebuild every club's reports


def refresh_reports(club: Club) -> None:
    progress, _ = Progress.objects.get_or_create(club=club, defaults={"method": FIGURES_VERSION})
    if progress.method != FIGURES_VERSION:
        progress = discard_reports(club)
    # Start from the index of changed tables, so that the job after a rebuy never looks at the club's other nights.
    tables = Table.objects.filter(club=club, changed__gt=progress.version)
    changed = Night.objects.filter(table__in=tables).order_by()
    for pk, source in list(changed.values_list("pk", "table__changed")):
        if not Digest.objects.filter(night=pk, source=source).exists():  # an interrupted run may have done it
            _rebuild_digest(club, progress, Night.objects.get(pk=pk), source)
            renew_lease_and_run_waiting()

    roster = Roster(club)
    merges = digest_of(sorted((pk, roster[pk].pk) for pk, each in roster.everyone.items() if each.merged_into_id))
    if merges != progress.merges:
        progress.epoch += 1
        progress.merges, progress.broken_at = merges, progress.epoch
        progress.save()

    everything, _ = Report.objects.defer("data", "rivals").get_or_create(club=club, scope=ALL_TIME.key)
    standing = Q(scope__in=[ALL_TIME.key, *_season_scopes(club)])
    due = club.reports.filter(Q(wanted=True) | standing).exclude(epoch=progress.epoch)
    for report in due.order_by("pk"):
        _update_report(report, progress, roster)
        if report == everything:
            progress.choices = {name: report.data[name] for name in ("games", "stakes")}
    club.reports.filter(wanted=True, epoch=progress.epoch).update(wanted=False)
    progress.version = max(progress.version, club.version)
    progress.save()


def _season_scopes(club: Club) -> list[str]:
    """The scopes of the seasons whose reports are updated without being asked for.

    These are the running seasons and the latest shared ones. A shared season's report is created here, since its
    picture has no way to wait for one.
    """
    running = [Scope(start).key for start in club.seasons.filter(end=None).values_list("start", flat=True)]
    linked = club.seasons.exclude(end=None).exclude(nonce="").values_list("start", "end")[:MAX_SHARED_SEASONS]
    shared = [Scope(start, end).key for start, end in linked]
    missing = set(shared) - set(club.reports.filter(scope__in=shared).values_list("scope", flat=True))
    Report.objects.bulk_create([Report(club=club, scope=key) for key in sorted(missing)], ignore_conflicts=True)
    return running + shared


@transaction.atomic
def discard_reports(club: Club) -> Progress:
    """Delete the club's digests and reports. The job's next run rebuilds them."""
    club.reports.all().delete()
    Result.objects.filter(digest__club=club).delete()
    club.digests.only("pk").delete()
    old, _ = Progress.objects.get_or_create(club=club)
    fresh = Progress(pk=old.pk, club=club, method=FIGURES_VERSION, epoch=old.epoch + 1)  # an epoch is never used twice
    fresh.save()
    return fresh


def _rebuild_digest(club: Club, progress: Progress, night: Night, source: int) -> None:
    night.club = club
    if digest_at_last_closing(night).update(source=source):
        return
    made = build_digest(night)
    old = Digest.objects.filter(night=night).only("mark", "epoch").first()
    if not (old or made):
        return
    same = old and made and old.mark == made[0].mark
    with transaction.atomic():
        if not same:
            progress.epoch += 1
            progress.broken_at = progress.epoch if old else progress.broken_at
            progress.save()
        if old:
            old.delete()
        if made:
            new, rows = made
            new.source, new.epoch = source, old.epoch if old and same else progress.epoch
            new.save()
            for row in rows:
                row.digest = new
            Result.objects.bulk_create(rows)


def _update_report(report: Report, progress: Progress, roster: Roster) -> None:
    """If the only change is new nights after the last one, add those. Otherwise add up every night again."""
    digests = Digest.objects.filter(Scope.from_key(report.scope).as_q(), club=progress.club_id)
    new = digests.filter(epoch__gt=report.epoch)
    incremental = report.data is not None and report.epoch >= progress.broken_at
    if incremental and report.data["last"]:
        last = date.fromisoformat(report.data["last"][0]), report.data["last"][1]
        incremental = all(place > last for place in new.values_list("date", "night"))

    def stored_part(player_id: int) -> Json:
        found: Json | None = report.players.filter(player=player_id).values_list("data", flat=True).first()
        return found or empty_player_report()

    totals = (
        Totals(report.data, report.rivals, stored_part)
        if incremental
        else Totals(empty_report(), {}, lambda _: empty_player_report())
    )
    totals.add_all(night_summaries(new if incremental else digests, roster))
    report.data, report.rivals = totals.data, totals.rivals
    with transaction.atomic():
        stored = {"data": report.data, "rivals": report.rivals, "epoch": progress.epoch, "wanted": False}
        if Report.objects.filter(pk=report.pk).update(**stored):  # it may have been evicted meanwhile
            (report.players.filter(player__in=totals.parts) if incremental else report.players.all()).delete()
            PlayerReport.objects.bulk_create(
                PlayerReport(report=report, player_id=pk, data=part) for pk, part in totals.parts.items()
            )


def night_summaries(digests: QuerySet[Digest], roster: Roster) -> Iterator[NightSummary]:
    """In date order, with merged players combined."""
    heads = sorted(
        digests.values_list("date", "night", "pk", "game", "stakes", "pot", "count"), key=lambda head: head[:2]
    )
    merged = {str(pk): str(roster[pk].pk) for pk, player in roster.everyone.items() if player.merged_into_id}
    for start in range(0, len(heads), 50):
        some = heads[start : start + 50]
        rows = Result.objects.filter(digest__in=[head[2] for head in some]).order_by("digest", "pk")
        found = rows.values_list("digest", "player", "result", "bought", "seconds", "facts")
        by_digest = {pk: list(group) for pk, group in groupby(found, lambda row: row[0])}
        for day, night_id, pk, game, stakes, pot, count in some:
            players: dict[int, Played] = {}
            for _, player_id, result, bought, seconds, facts in by_digest.get(pk, ()):
                played = players.setdefault(person := roster[player_id].pk, Played())
                played.add(result, bought, seconds)
                for fact, amount in facts.items():
                    if merged and fact.startswith("vs/"):
                        _, other, *rest = fact.split("/")
                        if (other := merged.get(other, other)) == str(person):
                            continue
                        fact = "/".join(["vs", other, *rest])
                    played.facts[fact] += amount
            yield NightSummary(night_id, day, game, stakes, pot, count, players)
        renew_lease_and_run_waiting()
