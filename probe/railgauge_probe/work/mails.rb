# frozen_string_literal: true

module RailgaugeProbe
  module Work
    # Sees the mail that is delivered, without the date, the id and the boundaries, which are new every time.
    module Mails
      HEADERS = [:from, :to, :cc, :bcc, :reply_to, :subject].freeze

      [:do_delivery, :deliver!].each do |name|
        Guards.wrap("Mail::Message", name) do |original, arguments, block|
          Work.watching { see(original.receiver) }
          original.call(*arguments, &block)
        end
      end

      def self.see(message)
        return unless message.perform_deliveries

        HEADERS.each do |header|
          Array(message.public_send(header)).each { |value| Work.note("mail", "#{header}: #{value}") }
        end
        parts = message.multipart? ? message.all_parts.reject(&:multipart?) : [message]
        parts.each { |part| Work.note("mail", line_of(part)) }
      end

      def self.line_of(part)
        bytes = part.body.decoded.b
        return "text: ".b + bytes.split.join(" ") unless part.attachment?

        "attachment: #{part.filename} with the checksum #{Content.checksum(bytes)}"
      end
    end
  end
end
