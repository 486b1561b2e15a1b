"""pybergshamra as a contender.

verify FILE CERT   verifies one file
repeat FILE CERT   verifies that file again at each line, and answers with the nanoseconds that it took
serve FOLDER URI   answers each line "sign|verify NANOSECONDS" with the operations done and the time they took
"""

import itertools
import sys
import time
from pathlib import Path

import pybergshamra


def context(key_file):
    keys = pybergshamra.KeysManager()
    keys.add_key(pybergshamra.load_key_file(str(key_file)))
    return pybergshamra.DsigContext(keys)


def read(file):
    return Path(file).read_bytes().decode()


def check(trust, xml):
    result = pybergshamra.verify(trust, xml)
    if not (result and result.all_reference_digests_verified):
        sys.exit(f"pybergshamra refused the signature: {result.reason}")


def serve(folder, method):
    key, trust = context(folder / "key.pem"), context(folder / "cert.pem")
    unsigned = itertools.cycle(read(folder / "unsigned.txt").splitlines())

    def sign():
        return pybergshamra.sign_enveloped(key, next(unsigned), reference_id="_response", signature_method=method)

    print(sign().encode().hex(), flush=True)
    signed = bytes.fromhex(sys.stdin.readline()).decode()
    actions = {"sign": sign, "verify": lambda: check(trust, signed)}
    for line in sys.stdin:
        name, length = line.split()
        action, length, count, elapsed = actions[name], int(length), 0, -1
        start = time.perf_counter_ns()
        while elapsed < length:
            action()
            count += 1
            elapsed = time.perf_counter_ns() - start
        print(count, elapsed, flush=True)


if sys.argv[1] == "verify":
    check(context(sys.argv[3]), read(sys.argv[2]))
elif sys.argv[1] == "repeat":
    for _ in sys.stdin:
        began = time.perf_counter_ns()
        check(context(sys.argv[3]), read(sys.argv[2]))
        print(time.perf_counter_ns() - began, flush=True)
else:
    serve(Path(sys.argv[2]), sys.argv[3])
