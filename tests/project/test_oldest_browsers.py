"""The scripts keep to the oldest browsers that docs/offline.md names."""

from tests.support.programs import ROOT

TOO_NEW_FOR_A_WORKER = (
    *("AbortSignal.any", "Response.json(", "withResolvers", ".groupBy(", "URL.canParse"),
    *("URL.parse", ".bytes()", "toBase64", "checkVisibility", "showPopover"),
)
TOO_NEW_FOR_A_PAGE = (
    *TOO_NEW_FOR_A_WORKER,
    *("AbortSignal.timeout", "requestSubmit", ".toSorted(", ".toReversed(", "(?<=", "(?<!"),
)


def test_no_script_uses_a_feature_that_an_older_iphone_lacks():
    found = [
        f"{path.name}: {feature}"
        for path in (ROOT / "static" / "js").rglob("*.js")
        for feature in (TOO_NEW_FOR_A_WORKER if "worker" in path.parts else TOO_NEW_FOR_A_PAGE)
        if feature in path.read_text("utf-8")
    ]
    assert found == []
