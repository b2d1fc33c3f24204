"""Takes the metadata from the project's own `pyproject.toml`, so that it is written once."""

import tomllib
from pathlib import Path

from hatchling.metadata.plugin.interface import MetadataHookInterface


class FromTheProject(MetadataHookInterface):
    def update(self, metadata):
        text = (Path(self.root).parent / "pyproject.toml").read_text(encoding="utf-8")
        project = tomllib.loads(text)["project"]
        metadata.update({key: project[key] for key in metadata["dynamic"] if key in project})
