resource "aws_autoscaling_policy" {
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/autoscaling/policy.go"

  row "cooldown-type" {
    when    = cooldown
    require = policy_type == null || policy_type == "SimpleScaling"
    on      = "apply"
    message = "cooldown requires policy_type \"SimpleScaling\", but policy_type is ${policy_type}"
    remedy  = "Remove cooldown, or set policy_type to \"SimpleScaling\"."
    error   = "cooldown is only supported for policy type SimpleScaling"
  }

  row "scaling-adjustment-type" {
    when    = scaling_adjustment
    require = policy_type == null || policy_type == "SimpleScaling"
    on      = "apply"
    message = "scaling_adjustment requires policy_type \"SimpleScaling\", but policy_type is ${policy_type}"
    remedy  = "Remove scaling_adjustment, or set policy_type to \"SimpleScaling\"."
    error   = "scaling_adjustment is only supported for policy type SimpleScaling"
  }

  row "warmup-type" {
    when    = estimated_instance_warmup
    require = one_of(policy_type, "StepScaling", "TargetTrackingScaling")
    on      = "apply"
    message = "estimated_instance_warmup requires policy_type \"StepScaling\" or \"TargetTrackingScaling\""
    remedy  = "Remove estimated_instance_warmup. A simple scaling policy uses cooldown."
    error   = "estimated_instance_warmup is only supported for policy type"
  }

  row "scaling-adjustment-missing" {
    when    = policy_type == null || policy_type == "SimpleScaling"
    require = scaling_adjustment != null
    on      = "create"
    message = "policy_type \"SimpleScaling\", which is the default, requires scaling_adjustment"
    remedy  = "Set scaling_adjustment, or set policy_type to the type that the other arguments describe."
    error   = "scaling_adjustment is required for policy type SimpleScaling"
  }

  row "step-adjustment-type" {
    when    = step_adjustment
    require = policy_type == "StepScaling"
    on      = "apply"
    message = "step_adjustment requires policy_type \"StepScaling\""
    remedy  = "Set policy_type to \"StepScaling\", or remove step_adjustment."
    error   = "step_adjustment is only supported for policy type StepScaling"
  }

  row "step-adjustment-missing" {
    when    = policy_type == "StepScaling"
    require = step_adjustment
    on      = "apply"
    message = "policy_type \"StepScaling\" requires a step_adjustment block"
    remedy  = "Add a step_adjustment block."
    error   = "step_adjustment is required for policy type StepScaling"
  }

  row "target-tracking-configuration-type" {
    when    = target_tracking_configuration
    require = policy_type == "TargetTrackingScaling"
    on      = "apply"
    message = "target_tracking_configuration requires policy_type \"TargetTrackingScaling\""
    remedy  = "Set policy_type to \"TargetTrackingScaling\", or remove target_tracking_configuration."
    error   = "target_tracking_configuration is only supported for policy type TargetTrackingScaling"
  }

  row "target-tracking-configuration-missing" {
    when    = policy_type == "TargetTrackingScaling"
    require = target_tracking_configuration
    on      = "apply"
    message = "policy_type \"TargetTrackingScaling\" requires a target_tracking_configuration block"
    remedy  = "Add a target_tracking_configuration block."
    error   = "target_tracking_configuration is required for policy type TargetTrackingScaling"
  }
}
