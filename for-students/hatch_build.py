"""Takes the metadata from the project's own `pyproject.toml`, so that it is written once."""

import tomllib
from pathlib import Path

from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging.requirements import Requirement


class FromTheProject(MetadataHookInterface):
    def update(self, metadata):
        text = (Path(self.root).parent / "pyproject.toml").read_text(encoding="utf-8")
        project = tomllib.loads(text)["project"]
        metadata.update({key: project[key] for key in metadata["dynamic"] if key in project})
        # A student's own check runs natively, and Deno is 40 MB.
        needed = [line for line in project["dependencies"] if Requirement(line).name != "deno"]
        metadata["dependencies"] = needed
