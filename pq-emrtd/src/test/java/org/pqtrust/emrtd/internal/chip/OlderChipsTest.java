package org.pqtrust.emrtd.internal.chip;

import static org.assertj.core.api.Assertions.assertThat;
import static org.pqtrust.emrtd.AuthenticationProtocol.ACTIVE_AUTHENTICATION;
import static org.pqtrust.emrtd.AuthenticationProtocol.CHIP_AUTHENTICATION;

import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.PrivateKey;
import java.security.SecureRandom;
import java.security.interfaces.ECPrivateKey;
import java.security.interfaces.RSAPrivateKey;
import java.security.spec.ECPoint;
import java.security.spec.ECPublicKeySpec;
import java.security.spec.KeySpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import javax.crypto.KeyAgreement;
import javax.crypto.interfaces.DHPrivateKey;
import javax.crypto.spec.DHPublicKeySpec;
import javax.smartcardio.CommandAPDU;
import javax.smartcardio.ResponseAPDU;
import org.bouncycastle.util.BigIntegers;
import org.jmrtd.PassportService;
import org.jmrtd.lds.ChipAuthenticationInfo;
import org.jmrtd.lds.ChipAuthenticationPublicKeyInfo;
import org.jmrtd.lds.SecurityInfo;
import org.jmrtd.lds.icao.DG14File;
import org.jmrtd.lds.icao.DG15File;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.pqtrust.core.internal.shared.Der;
import org.pqtrust.emrtd.AuthenticationProtocol;
import org.pqtrust.emrtd.internal.chipkeys.Outcome;

/** The reader against what many passports in circulation use, and our issuer does not: RSA signatures, DH and 3DES. */
class OlderChipsTest {
    private static final SecureRandom RANDOM = new SecureRandom();

    @ParameterizedTest
    @CsvSource({
        "1024,SHA-1,BC,PASSED_WITH_SHA1",
        "1536,SHA-256,34CC,PASSED",
        "1792,SHA-256,34CC,PASSED",
        "1848,SHA-256,34CC,PASSED",
        "2048,SHA-256,34CC,PASSED",
        "3072,SHA-512,35CC,PASSED"
    })
    void activeAuthenticationWithRsa(int bits, String hash, String trailer, Outcome expected)
            throws GeneralSecurityException {
        KeyPair keys = generate("RSA", bits);
        byte[] dg15 = new DG15File(keys.getPublic()).getEncoded();
        assertThat(read(new OlderChip(15, dg15, keys.getPrivate(), hash, trailer)))
                .isEqualTo(Map.of(ACTIVE_AUTHENTICATION, expected));
        assertThat(read(new OlderChip(15, dg15, generate("RSA", bits).getPrivate(), hash, trailer)))
                .isEqualTo(Map.of(ACTIVE_AUTHENTICATION, Outcome.FAILED));
    }

    /** The oldest chips name no suite in DG14. */
    @ParameterizedTest
    @CsvSource({"DH,1024,true", "DH,1024,false", "DH,2048,true", "EC,256,true", "EC,256,false"})
    void chipAuthenticationWithTripleDes(String algorithm, int bits, boolean namesSuite)
            throws GeneralSecurityException {
        KeyPair keys = generate(algorithm, bits);
        List<SecurityInfo> infos = new ArrayList<>(List.of(new ChipAuthenticationPublicKeyInfo(keys.getPublic())));
        if (namesSuite) {
            infos.add(new ChipAuthenticationInfo(
                    algorithm.equals("DH") ? SecurityInfo.ID_CA_DH_3DES_CBC_CBC : SecurityInfo.ID_CA_ECDH_3DES_CBC_CBC,
                    1));
        }
        byte[] dg14 = new DG14File(infos).getEncoded();
        assertThat(read(new OlderChip(14, dg14, keys.getPrivate(), null, null)))
                .isEqualTo(Map.of(CHIP_AUTHENTICATION, Outcome.PASSED));
        assertThat(read(new OlderChip(14, dg14, generate(algorithm, bits).getPrivate(), null, null)))
                .isEqualTo(Map.of(CHIP_AUTHENTICATION, Outcome.FAILED));
    }

    private static Map<AuthenticationProtocol, Outcome> read(Transport chip) {
        return Inspection.read(chip, TestChips.MRZ, PassportService.DEFAULT_MAX_BLOCKSIZE, 1 << 20)
                .outcomes();
    }

    private static KeyPair generate(String algorithm, int bits) throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
        generator.initialize(bits);
        return generator.generateKeyPair();
    }

    /** A chip with BAC and one key, whose answers follow ICAO 9303-11, 6.1 and 6.2, on the JDK's own arithmetic. */
    private static final class OlderChip implements Transport {
        private static final int WRONG_LENGTH = 0x6700;

        private final Map<Integer, byte[]> files;
        private final PrivateKey key;
        private final String hash;
        private final String trailer;
        private final BacHandshake bac = new BacHandshake(TestChips.MRZ, RANDOM);
        private SecureMessaging session;
        private byte[] selected;

        OlderChip(int group, byte[] publicKey, PrivateKey key, String hash, String trailer)
                throws GeneralSecurityException {
            this.files = Map.of(
                    Iso7816.DATA_GROUPS + 1,
                    TestChips.dg1(TestChips.MRZ),
                    Iso7816.DATA_GROUPS + group,
                    publicKey,
                    (int) PassportService.EF_SOD,
                    TestChips.file(0x77, 100));
            this.key = key;
            this.hash = hash;
            this.trailer = trailer;
        }

        @Override
        public ResponseAPDU transmit(CommandAPDU command) {
            SecureMessaging open = session;
            try {
                return open == null ? answer(command) : open.wrap(command.getINS(), answer(open.unwrap(command)));
            } catch (IsoException e) {
                return Iso7816.response(e.status());
            } catch (GeneralSecurityException e) {
                throw new IllegalStateException(e);
            }
        }

        private ResponseAPDU answer(CommandAPDU command) throws GeneralSecurityException {
            byte[] data = command.getData();
            switch (command.getINS()) {
                case Iso7816.SELECT:
                    selected = data.length == 2 ? files.get(new BigInteger(data).intValue()) : new byte[0];
                    return Iso7816.response(selected == null ? Iso7816.FILE_NOT_FOUND : Iso7816.OK);
                case Iso7816.READ_BINARY:
                    int offset = command.getP1() << 8 | command.getP2();
                    return Iso7816.response(
                            Arrays.copyOfRange(selected, offset, Math.min(selected.length, offset + command.getNe())),
                            Iso7816.OK);
                case Iso7816.GET_CHALLENGE:
                    return Iso7816.response(bac.challenge(), Iso7816.OK);
                case Iso7816.EXTERNAL_AUTHENTICATE:
                    Handshake.Step step = bac.answer(command);
                    session = step.session();
                    return step.response();
                case Iso7816.INTERNAL_AUTHENTICATE:
                    byte[] signature = sign((RSAPrivateKey) key, data);
                    return signature.length > command.getNe()
                            ? Iso7816.response(WRONG_LENGTH)
                            : Iso7816.response(signature, Iso7816.OK);
                case Iso7816.SET_ENVIRONMENT:
                    session = new SecureMessaging(ChipKeys.forBac(agree(new DataObjects(data).get(0x91))), 0);
                    return Iso7816.response(Iso7816.OK);
                default:
                    return Iso7816.response(Iso7816.UNKNOWN_INSTRUCTION);
            }
        }

        private byte[] sign(RSAPrivateKey rsa, byte[] challenge) throws GeneralSecurityException {
            MessageDigest digest = MessageDigest.getInstance(hash);
            int length = rsa.getModulus().bitLength() / 8;
            byte[] nonce = new byte[length - 1 - digest.getDigestLength() - trailer.length() / 2];
            RANDOM.nextBytes(nonce);
            byte[] message = Der.concat(
                    new byte[] {0x6A}, nonce, digest.digest(Der.concat(nonce, challenge)), TestChips.hex(trailer));
            return BigIntegers.asUnsignedByteArray(
                    length, new BigInteger(1, message).modPow(rsa.getPrivateExponent(), rsa.getModulus()));
        }

        private byte[] agree(byte[] theirs) throws GeneralSecurityException {
            int half = theirs.length / 2;
            KeySpec spec = key instanceof DHPrivateKey dh
                    ? new DHPublicKeySpec(
                            new BigInteger(1, theirs),
                            dh.getParams().getP(),
                            dh.getParams().getG())
                    : new ECPublicKeySpec(
                            new ECPoint(new BigInteger(1, theirs, 1, half), new BigInteger(1, theirs, 1 + half, half)),
                            ((ECPrivateKey) key).getParams());
            KeyAgreement agreement = KeyAgreement.getInstance(key instanceof DHPrivateKey ? "DH" : "ECDH");
            agreement.init(key);
            agreement.doPhase(KeyFactory.getInstance(key.getAlgorithm()).generatePublic(spec), true);
            return agreement.generateSecret();
        }
    }
}
