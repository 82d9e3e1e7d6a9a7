"""Who may buy an insurance, and who holds it already."""

from tact.assistant.insurance.applicants import Applicant, Eligibility, Terms, age_on, applicant, eligibility
from tact.assistant.insurance.policies import held

__all__ = ["Applicant", "Eligibility", "Terms", "age_on", "applicant", "eligibility", "held"]
