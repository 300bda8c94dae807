"""Which version is the champion, which the challenger, and which were champions before."""

import json

from mlflow import MlflowClient

from earmark.errors import EarmarkError

CHAMPION = "champion"
CHALLENGER = "challenger"
_HISTORY = "previous_champions"
_ROLLED_BACK = "rolled_back"


def holder(client: MlflowClient, name: str, alias: str) -> str | None:
    version = client.get_registered_model(name).aliases.get(alias)
    return None if version is None else str(version)


def crown(client: MlflowClient, name: str, version: str, *, replacing: str | None) -> None:
    """Make `version` the champion, provided that the champion it was judged against still is."""
    if holder(client, name, CHAMPION) != replacing:
        raise EarmarkError(f"{name}: the champion changed during the comparison; promote again")
    if replacing is not None:
        _write_history(client, name, [*_history(client, name, replacing), replacing])
    client.set_registered_model_alias(name, CHAMPION, version)
    if holder(client, name, CHALLENGER) == version:
        client.delete_registered_model_alias(name, CHALLENGER)


def rollback(client: MlflowClient, name: str, *, force: bool = False) -> tuple[str, str]:
    """Give `champion` back to its previous holder. Returns the version that left and the one that came."""
    current = holder(client, name, CHAMPION)
    if current is None or not (history := _history(client, name, current)):
        raise EarmarkError(f"{name}: there is no earlier champion to go back to")
    previous = history.pop()
    if is_synthetic(client, name, previous) and not is_synthetic(client, name, current) and not force:
        raise EarmarkError(
            f"{name}: the previous champion, version {previous}, was trained on synthetic data "
            f"and version {current} on real data; --force restores it all the same"
        )
    client.set_model_version_tag(name, current, _ROLLED_BACK, "true")
    client.set_registered_model_alias(name, CHAMPION, previous)
    _write_history(client, name, history)
    return current, previous


def is_synthetic(client: MlflowClient, name: str, version: str) -> bool:
    return client.get_model_version(name, version).tags.get("synthetic") == "true"


def was_rolled_back(client: MlflowClient, name: str, version: str) -> bool:
    """This version or another of the same networks, such as a newer earmark would register."""
    networks = client.get_model_version(name, version).tags["networks"]
    query = f"name = '{name}' AND tags.networks = '{networks}' AND tags.{_ROLLED_BACK} = 'true'"
    return bool(client.search_model_versions(query))


def _history(client: MlflowClient, name: str, current: str) -> list[str]:
    """Earlier champions, oldest first.

    The alias and the history are two writes. A fault between them leaves the current champion on top
    of the history, where it is ignored.
    """
    history: list[str] = json.loads(client.get_registered_model(name).tags.get(_HISTORY, "[]"))
    return history[:-1] if history[-1:] == [current] else history


def _write_history(client: MlflowClient, name: str, history: list[str]) -> None:
    client.set_registered_model_tag(name, _HISTORY, json.dumps(history))
