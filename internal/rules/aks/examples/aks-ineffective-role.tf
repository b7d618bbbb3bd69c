resource "azurerm_user_assigned_identity" "app" {
  name                = "app"
  location            = "westeurope"
  resource_group_name = "main"
}
resource "azurerm_role_assignment" "app" {
  scope                = "/subscriptions/00000000-0000-0000-0000-000000000001"
  role_definition_name = "Reader"
  principal_id         = azurerm_user_assigned_identity.app.client_id
  # instead: principal_id = azurerm_user_assigned_identity.app.principal_id

  skip_service_principal_aad_check = true
}
