"""Follows the desks' subagents from launch to reply.

The host names a launch by its tool call and a running subagent by its agent id, joins the two
only when the call returns, and may deliver the reply before or after that. So whatever is heard
of an agent is kept until its job is known.
"""
