"""What an SVG's style sheets say of its top-level groups."""

from contextlib import suppress
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2


def styles_of(groups: list[Element], root: Element, sheets: str) -> dict[Element, dict[str, str]]:
    matcher = cssselect2.Matcher()
    for rule in tinycss2.parse_stylesheet(sheets, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule":
            with suppress(cssselect2.SelectorError, RecursionError):
                parts = (one for one in tinycss2.parse_blocks_contents(rule.content) if one.type == "declaration")
                style = {one.lower_name: tinycss2.serialize(one.value).strip() for one in parts}
                for selector in cssselect2.compile_selector_list(rule.prelude):
                    matcher.add_selector(selector, style)
    wanted, children = set(groups), cssselect2.ElementWrapper.from_xml_root(root).iter_children()
    return {
        child.etree_element: {key: value for *_, style in matcher.match(child) for key, value in style.items()}
        for child in children
        if child.etree_element in wanted
    }
