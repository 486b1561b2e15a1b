# The texts of the hub's pages. Name a copy of this file under pages.texts in hub.yaml, once for each language.
# A text that a copy leaves out stays as it is here. All are plain text.

siteName: Login service

chooseTitle: Choose your organisation
chooseFor: "You are logging in to:"
searchLabel: Find your organisation
searchHint: Type its name, its town or its domain.
searchButton: Search
earlierHeading: Used before
allHeading: Organisations
found: "Organisations found:"
foundMore: Only the first are shown. Type more to find yours.
foundNone: No organisation was found. Check the spelling, or try a shorter name. Yours may also not be set up for this service.

consentTitle: Share your details?
consentFor: "This service will receive them:"
consentIdentifier: Identifier
consentPairwise: A code by which only this service recognises you
consentTransient: A code for this visit only
consentPrivacy: The service's privacy statement
consentRemember: Do not ask again in this browser, unless these details change
consentAccept: Share and continue
consentDecline: Do not share
labelEmail: E-mail address
labelName: Name
labelGivenName: Given name
labelSurname: Surname
labelUserName: User name
labelAffiliation: Role at your organisation
labelEntitlements: Rights of access
labelOrganisation: Organisation

logoutTitle: Log out?
logoutText: "You will be logged out of your organisation, and of these services:"
logoutButton: Log out
logoutNoneTitle: No login is known here
logoutNoneText: There is nothing to log out of in this browser. To be sure that no service still knows you, close the browser.
loggedOutTitle: You are logged out
loggedOutText: Your organisation and each service have confirmed it.
partlyLoggedOutTitle: You may still be logged in
partlyLoggedOutText: "Close all windows of your browser to finish. These did not confirm the logout:"

expiredTitle: This login has expired
expiredText: Too much time has passed since it began. Go back to the service, and log in again.
cookieLostTitle: Your browser has lost this login
cookieLostText: A login must end in the browser in which it began, and needs a cookie from this site. Allow cookies for this site, and log in again.
usedTitle: This step is already done
usedText: A step of a login works only once, so going back or reloading cannot repeat it. Go to the service. You may already be logged in there.
cancelledTitle: The login was cancelled
cancelledText: It was stopped here or at your organisation, and the service got none of your details. You can start again.
notAllowedTitle: This login is not allowed
notAllowedText: The service does not take this login from that organisation. Use another account, or ask the service for access.
logoutLostTitle: The logout did not finish
logoutLostText: You may still be logged in to some services. Close all windows of your browser.
failedTitle: The login did not work
failedText: The request could not be accepted. Go back to the service that you came from, and start again.
notFoundTitle: There is no such page
notFoundText: A login starts at the service that you want to use. Go there, and choose to log in.
busyTitle: Too many requests
busyText: Wait a moment, and then reload this page.
faultTitle: The login service has a fault
faultText: This is not your doing. Wait a moment, and then log in again.

backTo: Go to
chooseAnother: Choose another organisation
help: Get help
reference: "If you ask for help, give this reference:"
