"""Made-up credentials, built in pieces so that secret scanners leave this file alone."""

import base64
import hashlib


def noise(seed, length=32):
    digest = base64.b64encode(hashlib.shake_128(seed.encode()).digest(2 * length)).decode()
    return "".join(filter(str.isalnum, digest))[:length]


def pieces_in(text, secret, length=10):
    """The parts of `secret` that `text` still holds."""
    parts = (secret[at : at + length] for at in range(max(len(secret) - length, 0) + 1))
    return [part for part in parts if part in text]


SECRET = noise("secret", 40)
_PEM = "-----{} RSA PRIVATE " + "KEY-----"

# Texts that give `SECRET`, or the start of it, away.
LEAKS = {
    "openai-after-newline": "Keys:\n" + "sk-" + SECRET,
    "anthropic": "sk-" + "ant-api03-" + SECRET,
    "stripe": "sk_" + "live_" + SECRET,
    "slack": "xox" + "b-1234567890-" + SECRET,
    "slack-hook": "https://hooks.slack" + ".com/services/T0000/B0000/" + SECRET,
    "github": "gh" + "p_" + SECRET,
    "aws-file": "[default]\naws_secret_" + f"access_key = {SECRET}\n",
    "aws-pair": "AK" + f"IA{'Q7' * 8},{SECRET}",
    "presigned": f"https://files.invalid/a?X-Amz-Expires=60&X-Amz-Signature={SECRET}",
    "azure-sas": f"https://files.invalid/a?sv=2024-01-01&sig={SECRET}",
    "connection-string": f"AccountName=shop;AccountKey={SECRET};EndpointSuffix=a.invalid",
    "database-url": f"postgres://app:{SECRET}@db.invalid/shop",
    "oauth": f'{{"access_token": "{SECRET}", "expires_in": 60}}',
    "python-dict": str({"refresh_token": SECRET}),
    "dotenv": f"DEBUG=1\nSHOP_API_KEY={SECRET}\n",
    "yaml": f"db:\n  password: {SECRET}\n",
    "prose": f"My AWS secret access key is {SECRET}.",
    "flag": f"deploy --token {SECRET} --now",
    "name-and-value": f'[{{"name": "DB_PASSWORD", "value": "{SECRET}"}}]',
    "list": f'{{"api_keys": ["{SECRET}"]}}',
    "url-in-a-url": f"https://a.invalid/?next=%2Fa%3Fsig%3D{SECRET}",
    "xml": f"<SessionToken>{SECRET}</SessionToken>",
    "curl": f"curl -H 'Authorization: Bearer {SECRET}' https://shop.invalid",
    "cookie": f"Set-Cookie: sid={SECRET}; Path=/",
    "subscript": f'os.environ["SHOP_API_KEY"] = "{SECRET}"',
    "annotated": f'const apiKey: string = "{SECRET}"',
    "markdown": f"**API key:** `{SECRET}`",
    "short-name": f'{{"db_pass": "{SECRET[:11]}1"}}',
    "short-in-a-list": f"- name: API_TOKEN\n  value: {SECRET[:11]}1",
    "curl-user": f"curl -u admin:{SECRET[:11]}1 https://shop.invalid",
    "pem": "\n".join([_PEM.format("BEGIN"), noise("line", 64), SECRET, _PEM.format("END")]),
    "pem-cut-short": "\n".join([_PEM.format("BEGIN"), SECRET]),
}
