resource "alicloud_alb_server_group" {
  source = "https://github.com/aliyun/terraform-provider-alicloud/blob/v1.295.0/alicloud/resource_alicloud_alb_server_group.go"

  row "function-vpc-id" {
    when     = server_group_type == "Fc"
    require  = !vpc_id
    versions = ">= 1.215.0"
    on       = "plan"
    message  = "vpc_id conflicts with server_group_type \"Fc\""
    remedy   = "Remove vpc_id."
    error    = "fc server group type do not support vpc_id"
  }

  row "function-protocol" {
    when     = server_group_type == "Fc"
    require  = !protocol
    versions = ">= 1.215.0"
    on       = "plan"
    message  = "protocol conflicts with server_group_type \"Fc\""
    remedy   = "Remove protocol."
    error    = "fc server group type do not support protocol"
  }
}

resource "alicloud_slb_listener" {
  source = "https://github.com/aliyun/terraform-provider-alicloud/blob/v1.295.0/alicloud/resource_alicloud_slb_listener.go"

  row "https-certificate" {
    when    = protocol == "https"
    require = server_certificate_id || ssl_certificate_id
    on      = "create"
    message = "protocol \"https\" requires server_certificate_id"
    remedy  = "Set server_certificate_id to the id of an alicloud_slb_server_certificate."
    error   = "required field is not set when the protocol is 'https'"
  }

  row "sticky-session-type" {
    when    = one_of(protocol, "http", "https") && listener_forward != "on" && sticky_session == "on"
    require = sticky_session_type
    on      = "create"
    message = "sticky_session \"on\" requires sticky_session_type"
    remedy  = "Set sticky_session_type to \"insert\" or \"server\"."
    error   = "'sticky_session_type': required field is not set"
  }

  row "cookie-timeout" {
    when = (
      one_of(protocol, "http", "https") && listener_forward != "on" && sticky_session == "on" &&
      sticky_session_type == "insert"
    )
    require = cookie_timeout
    on      = "create"
    message = "sticky_session_type \"insert\" requires cookie_timeout"
    remedy  = "Set cookie_timeout to a number of seconds from 1 to 86400."
    error   = "'cookie_timeout': required field is not set"
  }

  row "cookie" {
    when = (
      one_of(protocol, "http", "https") && listener_forward != "on" && sticky_session == "on" &&
      sticky_session_type == "server"
    )
    require = cookie
    on      = "create"
    message = "sticky_session_type \"server\" requires cookie"
    remedy  = "Set cookie to the name of the cookie that the server sets."
    error   = "'cookie': required field is not set"
  }
}

resource "alicloud_slb_rule" {
  source = "https://github.com/aliyun/terraform-provider-alicloud/blob/v1.295.0/alicloud/resource_alicloud_slb_rule.go"

  row "sticky-session-type" {
    when    = listener_sync == "off" && sticky_session == "on"
    require = sticky_session_type
    on      = "apply"
    message = "sticky_session \"on\" requires sticky_session_type"
    remedy  = "Set sticky_session_type to \"insert\" or \"server\"."
    error   = "'sticky_session_type': required field is not set"
  }

  row "cookie-timeout" {
    when    = listener_sync == "off" && sticky_session == "on" && sticky_session_type == "insert"
    require = cookie_timeout
    on      = "apply"
    message = "sticky_session_type \"insert\" requires cookie_timeout"
    remedy  = "Set cookie_timeout to a number of seconds from 1 to 86400."
    error   = "'cookie_timeout': required field is not set"
  }

  row "cookie" {
    when    = listener_sync == "off" && sticky_session == "on" && sticky_session_type == "server"
    require = cookie
    on      = "apply"
    message = "sticky_session_type \"server\" requires cookie"
    remedy  = "Set cookie to the name of the cookie that the server sets."
    error   = "'cookie': required field is not set"
  }
}

resource "alicloud_slb_server_certificate" {
  source = "https://github.com/aliyun/terraform-provider-alicloud/blob/v1.295.0/alicloud/resource_alicloud_slb_server_certificate.go"

  row "server-certificate-missing" {
    when    = !alicloud_certificate_id && !alicloud_certifacte_id
    require = server_certificate
    on      = "create"
    message = "a certificate without alicloud_certificate_id requires server_certificate"
    remedy  = "Set server_certificate and private_key, or set alicloud_certificate_id."
    error   = "as server_certificate should be not null"
  }

  row "private-key-missing" {
    when    = !alicloud_certificate_id && !alicloud_certifacte_id
    require = private_key
    on      = "create"
    message = "a certificate without alicloud_certificate_id requires private_key"
    remedy  = "Set server_certificate and private_key, or set alicloud_certificate_id."
    error   = "as either private_key or private_file"
  }
}
