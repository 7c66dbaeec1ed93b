"""What a builder does once: calibration, enrolment and the self-test. Loaded only when needed."""
