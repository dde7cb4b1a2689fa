name: Wrong verdict
description: A person was taken for an agent, an agent was missed, or the wrong one was named.
body:
  - type: input
    id: expected
    attributes:
      label: Who ran the command?
      description: A person, or the agent and its version. Name the terminal or editor too.
    validations:
      required: true
  - type: textarea
    id: snapshot
    attributes:
      label: Output of detect-agent snapshot
      description: Run it in the same way as the command that went wrong. Values, folders and arguments are redacted, but program names are not.
      render: json
    validations:
      required: true
  - type: input
    id: version
    attributes:
      label: Output of detect-agent --version
    validations:
      required: true
  - type: textarea
    id: signals
    attributes:
      label: For an agent that is not listed, the output of detect-agent learn
      description: Have the agent run it. It names the agent's process and variables, without their values.
      render: json
