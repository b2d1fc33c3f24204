"""Packs a site as SCORM 1.2, for a learning platform. web/site/scorm.ts does the reporting."""

import io
import zipfile
from collections.abc import Mapping
from hashlib import sha256
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from grader.course.visible import visible

_PAGE = "index.html"
_NAMESPACES = {
    "xmlns": "http://www.imsproject.org/xsd/imscp_rootv1p1p2",
    "xmlns:adlcp": "http://www.adlnet.org/xsd/adlcp_rootv1p2",
}
_LONGEST_TITLE = 200


def pack(files: Mapping[str, bytes], title: str, identifier: str) -> bytes:
    """The zip. `identifier` stays the same at each update, so that a platform keeps the scores."""
    contents = {
        "imsmanifest.xml": _manifest(sorted(files), title, identifier),
        **files,
        # Such a page stores nothing until the platform has said who the pupil is.
        _PAGE: files[_PAGE].replace(b"<html", b"<html data-scorm", 1),
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)
    return packed.getvalue()


def _manifest(names: list[str], title: str, identifier: str) -> bytes:
    title = visible(title, keep="")[:_LONGEST_TITLE]
    xml_name = f"course-{sha256(identifier.encode()).hexdigest()[:16]}"
    manifest = Element("manifest", _NAMESPACES, identifier=xml_name, version="1")
    metadata = SubElement(manifest, "metadata")
    SubElement(metadata, "schema").text = "ADL SCORM"
    SubElement(metadata, "schemaversion").text = "1.2"
    organizations = SubElement(manifest, "organizations", default="course")
    organization = SubElement(organizations, "organization", identifier="course")
    SubElement(organization, "title").text = title
    item = SubElement(organization, "item", identifier="exercises", identifierref="site")
    SubElement(item, "title").text = title
    fields = {"identifier": "site", "type": "webcontent", "adlcp:scormtype": "sco", "href": _PAGE}
    resource = SubElement(SubElement(manifest, "resources"), "resource", fields)
    for name in names:
        SubElement(resource, "file", href=quote(name))
    indent(manifest)
    return bytes(tostring(manifest, encoding="utf-8", xml_declaration=True))
