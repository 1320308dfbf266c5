"""What a later release may change in a reply, and nothing more.

Old fields keep their values, and new fields may join them. The exceptions are the wording of
`detail`, the version and CPU, a limit that is raised, and a question that was left open
(`unknown` or `not_reached`), whose new answer must agree with what the old reply had proved.
"""

from exchange import compact, digest

FREE_TEXT = {"detail", "version", "cpu"}
# What an unproved search may have left in any state.
UNPROVED = {"presses", "moves", "press_count", "shorter", "minimality"}


def differences(old, new, path=""):
    """Yields a line for each broken promise."""
    if isinstance(old, dict) and isinstance(new, dict):
        yield from object_differences(old, new, path)
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new)):
            yield from differences(*pair, f"{path}/{index}")
    elif not is_kept(old, new, path):
        yield f"{path}: was {compact(old)[:200]}, is {compact(new)[:200]}"


def is_kept(old, new, path):
    parent, _, name = path.rpartition("/")
    if name in FREE_TEXT:
        return isinstance(new, str) and new != ""
    if parent.endswith("/limits"):
        return isinstance(new, int) and new >= old
    # As text, because to Python 1, 1.0 and True are equal.
    return compact(old) == compact(new) or old == digest(new)


def object_differences(old, new, path):
    if was_not_reached(old) and new.get("status") == 200:
        yield from reached_differences(old["body"], new["body"], f"{path}/body")
        return
    is_open = (old.get("minimality") or {}).get("verdict") == "unknown"
    missing = [name for name in old if name not in new]
    yield from (f"{path}/{name}: is missing" for name in missing)
    for name in old:
        if name in new and not (is_open and name in UNPROVED):
            yield from differences(old[name], new[name], f"{path}/{name}")
    if is_open and not missing:
        yield from unproved_differences(old, new, path)


def was_not_reached(reply):
    return isinstance(reply.get("body"), dict) and reply["body"].get("code") == "not_reached"


def reached_differences(problem, level, path):
    wanted = problem.get("received")
    proved = {"press_count": wanted, "minimality": {"verdict": "minimal", "lower_bound": wanted}}
    yield from differences(proved, level, path)


def unproved_differences(old, new, path):
    """The true minimum lies between each reply's bound and each reply's count."""
    old_count, old_bound = old["press_count"], old["minimality"]["lower_bound"]
    count, bound = new["press_count"], new["minimality"]["lower_bound"]
    verdict = new["minimality"]["verdict"]
    is_attempt = "solves" in old
    if is_attempt and count != old_count:
        yield f"{path}/press_count: the attempt had {old_count} presses, and has {count}"
    if count < old_bound:
        yield f"{path}/press_count: {count} is below the old bound of {old_bound}"
    if bound > min(count, old_count):
        yield f"{path}/minimality: a bound of {bound}, though {min(count, old_count)} presses do"
    if verdict == "minimal" and bound != count:
        yield f"{path}/minimality: {count} presses are minimal with a bound of {bound}"
    if verdict == "not_minimal" and not (is_attempt and new["shorter"]):
        yield f"{path}/minimality: not minimal, but nothing shorter is given"
