package org.pqtrust.cli;

import picocli.CommandLine.Command;

@Command(
        name = "pki",
        description = "Run certificate authorities, and check chains that mix algorithms.",
        subcommands = {
            PkiChainCommand.class,
            PkiVerifyCommand.class,
            PkiAuthorityCommands.class,
            PkiRequestCommand.class,
            PkiIssueCommand.class,
            PkiRecordCommands.Renew.class,
            PkiRecordCommands.Revoke.class,
            PkiRecordCommands.NewCrl.class,
            PkiInspectCommand.class,
            PkiExportCommand.class,
            PkiPlanCommand.class
        })
final class PkiCommands {}
