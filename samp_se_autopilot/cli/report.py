"""samp-se report"""

from __future__ import annotations

from argparse import Namespace

from samp_se_autopilot.report.writing import write_report


def run(options: Namespace) -> int:
    write_report(options.bags, options.output, options.namespace)
    print(f"Wrote {options.output}")
    return 0
