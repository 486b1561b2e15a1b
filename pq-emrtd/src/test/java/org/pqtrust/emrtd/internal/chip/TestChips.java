package org.pqtrust.emrtd.internal.chip;

import static org.assertj.core.api.Assertions.assertThat;

import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Map;
import java.util.Random;
import net.sf.scuba.data.Gender;
import org.jmrtd.BACKey;
import org.jmrtd.lds.icao.DG1File;
import org.jmrtd.lds.icao.MRZInfo;
import org.pqtrust.emrtd.AccessProtocol;
import org.pqtrust.emrtd.ChipFiles;

/** Chips for ICAO's specimen passport. */
final class TestChips {
    static final BACKey MRZ = new BACKey("L898902C", "690806", "940623");

    private TestChips() {}

    static byte[] hex(String text) {
        return HexFormat.of().parseHex(text);
    }

    static byte[] dg1(BACKey key) {
        return new DG1File(MRZInfo.createTD3MRZInfo(
                        "P",
                        "UTO",
                        "ERIKSSON",
                        "ANNA MARIA",
                        key.getDocumentNumber(),
                        "UTO",
                        key.getDateOfBirth(),
                        Gender.FEMALE,
                        key.getDateOfExpiry(),
                        ""))
                .getEncoded();
    }

    static byte[] file(int tag, int valueBytes) {
        byte[] value = new byte[valueBytes];
        new Random(valueBytes).nextBytes(value);
        return DataObjects.encode(tag, value);
    }

    /** EF.COM is that of ICAO 9303-11, appendix D, and lists DG1 and DG2. */
    static ChipFiles files(byte[] sod) {
        return ChipFiles.of(
                hex("60145F0104303130365F36063034303030305C026175"), sod, Map.of(1, dg1(MRZ), 2, file(0x75, 700)));
    }

    static ChipFiles files(int sodBytes) {
        return files(file(0x77, sodBytes));
    }

    static Applet applet(ChipFiles files, AccessProtocol protocol, SecureRandom random) {
        Applet chip = new Applet(1 << 20, 1 << 20, true, random);
        Personaliser writer = new Personaliser(chip::process);
        if (protocol == AccessProtocol.PACE) {
            writer.offerPace("123456");
        }
        writer.writeAndLock(files);
        chip.reset();
        return chip;
    }

    static void assertSameFiles(ChipFiles read, ChipFiles written) {
        assertThat(read.sizes()).isEqualTo(written.sizes());
        assertThat(read.com().orElse(null)).isEqualTo(written.com().orElse(null));
        assertThat(read.sod()).isEqualTo(written.sod());
        written.dataGroups()
                .forEach((number, content) ->
                        assertThat(read.dataGroups().get(number)).isEqualTo(content));
    }
}
