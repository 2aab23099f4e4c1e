"""What people see and click. Widgets hold no rules."""
