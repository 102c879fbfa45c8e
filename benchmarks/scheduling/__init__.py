"""A seeded simulation of the schedule, beside classic Leitner and FSRS."""
