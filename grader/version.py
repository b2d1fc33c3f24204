"""The release number; the build reads it from here."""

VERSION = "1.2.0"
