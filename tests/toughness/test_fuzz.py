"""A short, seeded run of the fuzzer on each desk."""

import pytest

from tests.toughness.fuzz import Fuzzer
from tests.toughness.samples import SAMPLES


@pytest.mark.parametrize("desk", SAMPLES)
def test_no_damage_crashes_vellum_or_opens_a_gate(desk, tmp_path):
    fuzzer = Fuzzer(desk, tmp_path)
    for seed in range(10):
        fuzzer.trial(seed, most_commands=3)
    for seed in range(2):
        fuzzer.event_trial(seed)
