"""SATOSA as a SAML proxy, for gunicorn. Its keys and its partners' metadata are in the working folder.

/cpu gives the seconds that the worker and the xmlsec1 processes that it started have used.
"""

import os

from saml2 import BINDING_HTTP_POST
from saml2.xmldsig import DIGEST_SHA256, SIG_RSA_SHA256
from satosa.proxy_server import make_app
from satosa.satosa_config import SATOSAConfig

URL = os.environ["PROXY_URL"]
ALGORITHMS = {"signing_algorithm": SIG_RSA_SHA256, "digest_algorithm": DIGEST_SHA256}


def party(role, **service):
    return {
        "entityid": f"{URL}/{role}/metadata",
        "key_file": "proxy.key",
        "cert_file": "proxy.crt",
        "xmlsec_binary": os.environ["XMLSEC1"],
        "metadata": {"local": ["partners.xml"]},
        "allow_unknown_attributes": True,
        "service": {role: {**ALGORITHMS, **service}},
    }


backend = party(
    "sp",
    endpoints={"assertion_consumer_service": [[f"{URL}/saml/acs", BINDING_HTTP_POST]]},
    authn_requests_signed=True,
    want_response_signed=True,
    allow_unsolicited=False,
)
frontend = party(
    "idp",
    endpoints={},
    want_authn_requests_signed=True,
    policy={"default": {"sign_response": True, "fail_on_missing_requested": False}},
)
satosa = make_app(
    SATOSAConfig(
        {
            "BASE": URL,
            "COOKIE_STATE_NAME": "state",
            "STATE_ENCRYPTION_KEY": os.urandom(16).hex(),
            "LOGGING": {"version": 1, "root": {"level": "ERROR"}},
            "INTERNAL_ATTRIBUTES": {
                "attributes": {name: {"saml": [name]} for name in ("mail", "displayName", "affiliation")}
            },
            "BACKEND_MODULES": [
                {"module": "satosa.backends.saml2.SAMLBackend", "name": "saml", "config": {"sp_config": backend}}
            ],
            "FRONTEND_MODULES": [
                {
                    "module": "satosa.frontends.saml2.SAMLFrontend",
                    "name": "idp",
                    "config": {
                        "idp_config": frontend,
                        "endpoints": {"single_sign_on_service": {BINDING_HTTP_POST: "sso"}},
                    },
                }
            ],
        }
    )
)


def app(request, respond):
    if request["PATH_INFO"] != "/cpu":
        return satosa(request, respond)
    respond("200 OK", [])
    return [str(sum(os.times()[:4])).encode()]
