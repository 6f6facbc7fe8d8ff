# frozen_string_literal: true

module Railgauge
  module Onboarding
    module Tests
      # Gives the Ruby by which one action names rows, tokens and files, and keeps the `records` that it needs.
      class Names
        UPLOADS = "uploads" #: String

        # By name, the Ruby of each `records`.
        attr_reader :records #: Hash[String, String]

        # @rbs @accounts: Accounts
        # @rbs @account: String?
        # @rbs @counterparts: Hash[String, String]
        # @rbs @variables: Hash[String, String]

        # Relative to the scenario. Two files of one name may differ.
        #: (Part) -> String
        def self.path_of(upload)
          name = File.basename(upload.name.scrub).gsub(/[^\w.-]|\A\./, "_")
          "#{UPLOADS}/#{System::Cache.key(upload.text)[0, 8]}/#{name.empty? ? "file" : name}"
        end

        # `account` is the label of the one that acts.
        #: (Accounts, String?) -> void
        def initialize(accounts, account)
          @accounts = accounts
          @account = account
          @records = {}
          @counterparts = {}
          @variables = {}
        end

        # From now on, a label stands for another row, or for what a local variable holds.
        #: (counterparts: Hash[String, String], ?variables: Hash[String, String]) -> void
        def replace(counterparts:, variables: {})
          @counterparts = counterparts
          @variables = variables
        end

        #: (Part) -> String
        def of_row(part)
          @variables.fetch(part.label) do
            label = @accounts.stand_in(@counterparts.fetch(part.label, part.label))
            name = ["test", label, *([part.column] - ["id"])].join("_").gsub(/\W/, "_")
            records[name] = "test_row(#{label.to_sym.inspect}, #{part.column.to_sym.inspect})"
            "user.record(:#{name})"
          end
        end

        #: () -> String
        def of_token = "user.memory.fetch(#{token_key})"

        # Under which `user.memory` has the token that the account got when it signed in.
        #: () -> String
        def token_key = ":token_of_#{@account&.then { |label| @accounts.name_of(label) }}"

        #: (Part) -> String
        def of_upload(upload)
          type = ", type: #{Literal.of(upload.type)}" if upload.type
          "user.file(#{Literal.of(Names.path_of(upload))}#{type})"
        end
      end
    end
  end
end
