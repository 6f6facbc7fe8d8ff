# frozen_string_literal: true

module Railgauge
  module Profiles
    # Reads the program's files that have a cost, for the page to show without their secrets.
    module Sources
      MOST_FILES = 200 #: Integer
      MOST_BYTES = 256 * 1024 #: Integer

      # Texts by their paths within `root`.
      #: (Ledger, root: String) -> Hash[String, String]
      def self.read(ledger, root:)
        paths = ledger.lines.keys.first(MOST_FILES).select { |path| showable?(File.join(root, path)) }
        secrets = System::Masking::Known.secrets.with(System::Masking::KeyFiles.secrets_in(root))
        paths.to_h { |path| [path, secrets.scrub_code(File.binread(File.join(root, path)))] }
      end

      #: (String) -> bool
      def self.showable?(file) = File.file?(file) && File.size(file) <= MOST_BYTES
      private_class_method :showable?
    end
  end
end
