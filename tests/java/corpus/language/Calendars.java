import java.io.*;
import java.text.*;
import java.util.*;

public class Calendars {
    public static void main(String[] args) throws Exception {
        SimpleDateFormat format = new SimpleDateFormat("dd/MM/yyyy HH:mm");
        Calendar calendar = Calendar.getInstance();
        calendar.setTime(format.parse("28/02/2024 23:30"));
        calendar.add(Calendar.MINUTE, 45);
        Lab.show(calendar.getTime(), calendar.get(Calendar.MONTH), calendar.get(Calendar.DAY_OF_MONTH), calendar.getTimeInMillis());
        Lab.show(new SimpleDateFormat("yyyyMMdd").parse("19991301").getTime(), new Date(calendar.getTimeInMillis()).equals(calendar.getTime()));
        Lab.attempt(() -> format.parse("tomorrow"));
        StringWriter text = new StringWriter();
        new IOException("written").printStackTrace(new PrintWriter(text));
        Lab.show(text.toString().startsWith("java.io.IOException: written"));
    }
}
