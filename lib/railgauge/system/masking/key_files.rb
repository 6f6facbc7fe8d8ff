# frozen_string_literal: true

module Railgauge
  module System
    module Masking
      # The files in which an app keeps its keys.
      module KeyFiles
        VARIABLES = %r{(\A|/)(\.env(rc|[.-][^/]*)?|[^/]+\.env|\.kamal/secrets[^/]*|\.npmrc)\z} #: Regexp
        KEY = %r{(\A|/)(master\.key|config/.*\.(key|pem|p8|p12)|\.netrc|\.pgpass)\z} #: Regexp
        EXAMPLE = /[.-](example|sample|template|dist)(\.env)?\z/ #: Regexp

        # Where those usually are, with the files of settings that may have a password among them.
        USUAL_PLACES = %w[
          .env* *.env .kamal/secrets* .npmrc .bundle/config
          config/{,credentials/}*.{key,pem,env} config/{,settings/}*.{yml,yaml}
        ].freeze #: Array[String]
        CONFIGURING_CODE = %w[config/application.rb config/{environments,initializers}/**/*.rb].freeze #: Array[String]
        MOST_BYTES = 1024 * 1024 #: Integer

        # Whether the file at this path within an app is there to hold keys.
        #: (String) -> bool
        def self.include?(path)
          text = Utf8.scrubbed(path)
          (text.match?(VARIABLES) || text.match?(KEY)) && !text.match?(EXAMPLE)
        end

        # Those of the app in this folder.
        #: (String) -> Array[String]
        def self.secrets_in(root)
          paths = Dir.glob(USUAL_PLACES, base: root).map { |path| Utf8.labelled(path) }
          paths.select(&:valid_encoding?).grep_v(EXAMPLE).flat_map do |path|
            secrets_of(path, read(File.join(root, path)))
          end
        end

        # Those that are written into the code that configures it. A plain word there is a setting.
        #: (String) -> Array[String]
        def self.secrets_in_code(root)
          files = Dir.glob(CONFIGURING_CODE, base: root).map { |path| File.join(root, Utf8.labelled(path)) }
          files.flat_map { |file| Code.secrets_in(read(file)) }.select { |value| Values.suspect?(value) }
        end

        #: (String, String) -> Array[String]
        def self.secrets_of(path, text)
          case path
          when KEY then [text]
          when VARIABLES then Documents.dotenv(text)
          else Documents.settings(text)
          end
        end

        # What Railgauge cannot read, the app cannot either. A named pipe, as password managers make, would block.
        #: (String) -> String
        def self.read(file)
          File.file?(file) ? Utf8.scrubbed(File.binread(file, MOST_BYTES).to_s) : ""
        rescue SystemCallError
          ""
        end
        private_class_method :secrets_of, :read
      end
    end
  end
end
