"""The publications that several rules cite."""

from reviewer.model.rule_info import Accuracy

ISO = "ISO/IEC/IEEE 29148:2011, 5.2.7"
INCOSE = "INCOSE Guide to Writing Requirements, version 4"
HANDBOOK = "Berry, Kamsties and Krieger, From Contract Drafting to Software Specification (2003)"


def smells_study(precision: float, recall: float) -> Accuracy:
    """From Rapid Quality Assurance with Requirements Smells, by Femmer, Méndez Fernández, Wagner and Eder."""
    return Accuracy(precision, "Femmer et al. (2017), for their own detector on industrial specifications", recall)
