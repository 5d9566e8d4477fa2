from tests.faults.stage import fake, party, stage

__all__ = ["fake", "party", "stage"]
