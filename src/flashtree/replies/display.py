"""The former home of `format_value`."""

from flashtree.replies.values import format_value

__all__ = ["format_value"]
