"""Thin shells that convert, call and publish. Only this package imports rclpy."""
