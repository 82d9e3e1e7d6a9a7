"""Who may buy an insurance, and who holds it already."""

from tact.assistant.insurance.applicants import Applicant, Eligibility, age_on, applicant, eligibility
from tact.assistant.insurance.policies import held

__all__ = ["Applicant", "Eligibility", "age_on", "applicant", "eligibility", "held"]
