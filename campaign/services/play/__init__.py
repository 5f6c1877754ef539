"""What players do in a turn: orders, Ready marks and deadlines."""
