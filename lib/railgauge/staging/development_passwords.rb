# frozen_string_literal: true

module Railgauge
  module Staging
    # Fills `{password}` in the experiment's database URLs from the app's own settings for development, so that no file
    # has to hold a password.
    class DevelopmentPasswords
      MARK = "{password}" #: String
      VARIABLE = Datastores::OtherServer::VARIABLE #: Regexp

      # @rbs @slots: Array[Slot]
      # @rbs @notify: notify
      # @rbs @logins: Array[ProbeClient::DatabaseSettings]?

      # It needs only the app's gems, and connects to nothing.
      #: (Slot) -> ProbeClient::DatabaseReport
      def self.report_of(slot)
        words = Task.probe_words("databases")
        report = Cached::Step.new(slot, Cached::Kind::SETTINGS, words).call do
          channel = Task.new(slot, words, purpose: "reading the databases").run
          ProbeClient::DatabaseReport.from_stored(channel.records("databases").fetch(0))
        end
        System::Masking::Known.add(report.passwords)
        report
      end

      #: (Array[Slot], notify: notify) -> void
      def initialize(slots, notify:)
        @slots = slots
        @notify = notify
        @logins = nil
      end

      #: () -> void
      def fill
        urls = @slots.flat_map { |slot| marked_in(slot).values }.uniq.to_h { |url| [url, filled(url)] }
        @slots.each do |slot|
          slot.launch = slot.launch.with_variables(marked_in(slot).transform_values { |url| urls.fetch(url) })
        end
      end

      private

      #: (Slot) -> Hash[String, String]
      def marked_in(slot) = slot.launch.env.select { |name, value| name.match?(VARIABLE) && value.include?(MARK) }

      # Another machine, such as a CI runner, may need none.
      #: (String) -> String
      def filled(url)
        wanted = ProbeClient::DatabaseSettings.from_url(url)
        password = password_for(wanted)
        @notify.call("Development's settings have no password for #{wanted.username}, so none is sent") unless password
        url.gsub(MARK) { Datastores::PostgresUrl.escape(password.to_s) }
      end

      # One user may have another password on another server.
      #: (ProbeClient::DatabaseSettings) -> String?
      def password_for(wanted)
        own = logins.select { |login| login.password && [nil, wanted.username].include?(login.username) }
        closest = own.max_by do |login|
          [login.host == wanted.host, login.port == wanted.port, login.database == wanted.database].count(true)
        end
        closest&.password
      end

      #: () -> Array[ProbeClient::DatabaseSettings]
      def logins
        @logins ||= begin
          slot = @slots.fetch(0)
          refuse(slot.workload) unless File.file?(File.join(slot.root, "config/application.rb"))
          DevelopmentPasswords.report_of(slot).development.values
        end
      end

      #: (Workload) -> bot
      def refuse(workload)
        raise InputError.new("#{workload.name} is no Rails app, so nothing can fill #{MARK} in its database's URL",
          at: workload.location("env.DATABASE_URL"), hint: "export the whole URL, and take it out of `env`")
      end
    end
  end
end
