# The configuration of the served demo's hub. DemoHub fills in the words in capitals.
version: 1
url: http://127.0.0.1:HUB_PORT
listen: "127.0.0.1:HUB_PORT"
auditLog: audit.log
singleLogout: true

keys:
  signing:
    - {key: signing-rsa.key, cert: signing-rsa.crt}
    - {key: signing-ml-dsa.key, cert: signing-ml-dsa.crt}
  encryption:
    - {key: encryption-rsa.key, cert: encryption-rsa.crt}
    - {key: encryption-ml-kem.key, cert: encryption-ml-kem.crt}
  pairwiseSecret: pairwise.secret

metadata:
  - folder: partners

identityProviders:
  IDP_URL/college:
    allowClassical: true

serviceProviders:
  default:
    release: [displayName, role, passkeyAlgorithm, "urn:pqtrust:attribute:identity-provider"]
