from graphlib import CycleError, TopologicalSorter

import grimp
import pytest


def test_no_chain_of_imports_leads_back_to_its_start():
    """import-linter compares siblings only, so it misses a module and its own package."""
    graph = grimp.build_graph("pusoydos", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        pytest.fail(" imports ".join(reversed(error.args[1])))
