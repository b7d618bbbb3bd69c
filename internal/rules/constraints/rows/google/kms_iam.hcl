resource "google_kms_crypto_key_iam_member" {
  also   = ["google_kms_crypto_key_iam_binding", "google_kms_crypto_key_iam_policy"]
  source = "https://github.com/hashicorp/terraform-provider-google/blob/v8.12.0/google/services/kms/kms_utils.go"

  row "key-id" {
    require = (
      matches(crypto_key_id, "^(([^/]+/)?[^/]+/[^/]+|projects/[^/]+/locations/[^/]+/keyRings/[^/]+/cryptoKeys)/[^/]+$")
    )
    on      = "apply"
    message = "crypto_key_id is ${crypto_key_id}, but must be the ID of a key"
    remedy  = "Use the id of the google_kms_crypto_key: projects/PROJECT/locations/LOCATION/keyRings/RING/cryptoKeys/KEY."
    error   = "Invalid CryptoKey id format"
  }
}

resource "google_kms_key_ring_iam_member" {
  also   = ["google_kms_key_ring_iam_binding", "google_kms_key_ring_iam_policy"]
  source = "https://github.com/hashicorp/terraform-provider-google/blob/v8.12.0/google/services/kms/kms_utils.go"

  row "key-ring-id" {
    require = matches(key_ring_id, "^(([^/]+/)?[^/]+|projects/[^/]+/locations/[^/]+/keyRings)/[^/]+$")
    on      = "apply"
    message = "key_ring_id is ${key_ring_id}, but must be the ID of a key ring"
    remedy  = "Use the id of the google_kms_key_ring: projects/PROJECT/locations/LOCATION/keyRings/RING."
    error   = "Invalid KeyRing id format"
  }
}
